<?php
$title = $_GET['title'];
$number = intval($_GET['number']);
$size = $_GET['size'];
