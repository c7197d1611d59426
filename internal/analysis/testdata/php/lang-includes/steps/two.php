<?php
$format = $_GET['format'];
