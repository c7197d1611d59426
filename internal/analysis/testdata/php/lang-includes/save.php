<?php
$_SESSION['report'] = $_POST['report'];
$_SESSION['user_id'] = (int) $_POST['id'];
