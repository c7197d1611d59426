<?php
echo $greeting, $title;
system('report ' . $_SESSION['report']); // want command-injection
system('report ' . $_SESSION['user_id']);
