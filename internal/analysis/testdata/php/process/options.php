<?php
function backup()
{
    $program = 'tar';
    extract($_POST);
    system($program); // want command-injection
}

function restore()
{
    $program = 'tar';
    extract($_POST, EXTR_SKIP);
    system($program);
    $name = escapeshellarg($_GET['name']);
    system("grep \"$name\" index"); // want command-injection
}
