<?php
system("ls " . $_SESSION["folder"]); // want command-injection/medium
system("ls " . $_SESSION["theme"]);
