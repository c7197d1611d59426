<?php

$upload = $_FILES['photo'];
if ($upload['type'] === 'image/png') {
    move_uploaded_file($upload['tmp_name'], 'photos/' . basename($upload['name'])); // want unrestricted-upload
}
move_uploaded_file($upload['tmp_name'], 'photos/' . md5($upload['name']));
move_uploaded_file($upload['tmp_name'], 'photos/' . basename($upload['name']) . '.bin');
