<?php

namespace App\Jobs;

class Convert
{
    use \Illuminate\Foundation\Bus\Dispatchable;

    public function __construct(public string $file) {}

    public function handle()
    {
        exec('convert ' . $this->file); // want command-injection
    }
}
