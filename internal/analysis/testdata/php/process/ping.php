<?php
use Symfony\Component\Process\Process;

$host = $_POST['host'];
system("ping $host"); // want command-injection
$out = `dig $host`; // want command-injection
exec('ping ' . escapeshellarg($host));
Process::fromShellCommandline("ping $host"); // want command-injection
new Process(['sh', '-c', $host]); // want command-injection
new Process(['ping', '--', $host]);
proc_open($host, [], $pipes); // want command-injection
