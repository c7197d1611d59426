<p><?= $note /* want xss */ ?></p>
