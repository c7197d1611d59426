<p><?php echo $user; // want xss
