<?php
readfile('/srv/files/' . $_GET['file']); // want path-traversal
readfile('/srv/files/' . basename($_GET['file']));
file_get_contents("https://{$_GET['host']}/status"); // want ssrf
move_uploaded_file($_FILES['f']['tmp_name'], '/srv/files/' . $_FILES['f']['name']);
$path = realpath('/srv/files/' . $_GET['other']);
if ($path === false || strpos($path, '/srv/files/') !== 0) {
    exit;
}
unlink($path);
$zip = new ZipArchive();
file_put_contents('/srv/out/' . $zip->getNameIndex(0), 'x'); // want zip-slip
