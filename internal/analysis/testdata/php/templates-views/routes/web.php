<?php

use Illuminate\Http\Request;
use Illuminate\Support\Facades\Route;

Route::get('/search', function (Request $request) {
    return view('posts.search', ['term' => $request->input('q'), 'title' => 'Results']);
});
Route::get('/note', function (Request $request) {
    return view('posts.note')->with('note', $request->input('note'));
});
