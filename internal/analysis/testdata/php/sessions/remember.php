<?php
$_SESSION["folder"] = $_GET["folder"];
$_SESSION["theme"] = "dark";
