<?php
namespace App;

use Illuminate\Routing\Controller;

class TagController extends Controller
{
    public function __construct()
    {
        $this->middleware('auth')->except('index');
        $this->middleware('throttle', ['only' => ['index']]);
    }

    public function index() // route ANY tags 'throttle'
    {
        return [];
    }

    public function store() // route ANY tags 'auth'
    {
        return file_get_contents(request()->photo->getRealPath());
    }
}
