<?php
if (!ctype_digit($size)) {
    die('bad size');
}
