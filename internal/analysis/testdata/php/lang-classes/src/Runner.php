<?php
namespace Shop\Jobs;

trait Runs
{
    public function runNow()
    {
        system($this->command); // want command-injection
    }
}

abstract class Job
{
    protected $command;

    public function __construct($command)
    {
        $this->command = $command;
    }

    public function command() { return 'safe'; }

    public static function log($line)
    {
        error_log($line);
        self::write($line);
    }

    private static function write($line)
    {
        exec("logger $line"); // want command-injection
    }
}

class Runner extends Job
{
    use Runs;

    public function __construct($tool, private string $label = '')
    {
        parent::__construct("run $tool");
    }
}

function Announce($text)
{
    echo "<p>$text</p>"; // want xss
}
