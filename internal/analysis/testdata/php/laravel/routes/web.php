<?php
use App\Http\Controllers\PostController;
use Illuminate\Support\Facades\Route;

Route::get('/hello/{name}', function ($name) { // route GET /hello/{name}
    return "<h1>Hello $name</h1>"; // want xss
});
Route::prefix('admin')->middleware('auth')->group(function () {
    Route::get('/posts/{post}/{sort}', [PostController::class, 'index'])->name('posts')->middleware('verified');
});
Route::resource('tags', App\TagController::class);
Route::group(['prefix' => 'api'], function () {
    Route::post('/export', 'PostController@export');
});
