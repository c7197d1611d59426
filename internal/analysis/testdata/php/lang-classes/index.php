<?php
use Shop\Jobs as J;
use function Shop\Jobs\announce;

$job = new J\RUNNER($_GET['tool']);
$job->RunNow();
SYSTEM($job->command());
SYSTEM($_GET['tool']); // want command-injection
J\Runner::log($_GET['line']);
announce($_GET['text']);

$name = $_GET['name'];
$greet = function () use ($name) {
    echo $name; // want xss
};
$greet();
$other = function () {
    echo $name;
};
$other();
$wrap = fn ($tag) => "<$tag>$name";
echo $wrap('b'); // want xss
