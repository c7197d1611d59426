<?php
function escape_argument($text) {
    if (PHP_OS_FAMILY === getenv('SHELL_OS')) {
        return '"' . str_replace('"', '""', $text) . '"';
    }
    return escapeshellarg($text);
}

function unescape_argument($text) {
    return getenv('RAW') ? $text : escapeshellarg($text);
}

system('ls -- ' . escape_argument($_GET['folder']));
system('ls -- ' . unescape_argument($_GET['folder'])); // want command-injection
