<?php
namespace App\Http\Controllers;

use App\Models\Post;
use Illuminate\Foundation\Http\FormRequest;
use Illuminate\Http\Request;
use Illuminate\Support\Facades\DB;

class ExportRequest extends FormRequest {}

class PostController
{
    public function index(Request $request, Post $post, $sort) // route GET admin/posts/{post}/{sort} 'auth','verified'
    {
        DB::select("select * from posts where id = $post->id");
        DB::select("select * from posts where title = '$request->title'"); // want sql-injection
        DB::select('select * from posts where title = ?', [$request->input('title')]);
        DB::select('select * from posts limit ' . $request->integer('limit'));
        $found = Post::where('title', $request->title)->first();
        DB::statement("delete from tags where post = $found->id");
        return Post::query()->orderByRaw($sort)->get(); // want sql-injection
    }

    public function export(ExportRequest $request) // route POST api/export
    {
        response()->download(storage_path('exports/' . $request->input('file'))); // want path-traversal
        redirect()->route('home', ['q' => request('q')]);
        return redirect(request('next')); // want open-redirect
    }
}
