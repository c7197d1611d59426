<?php
$format = 'png';
