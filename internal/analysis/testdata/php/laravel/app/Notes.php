<?php
namespace App;

use App\Models\Note;
use Illuminate\Http\Request;

class Notes
{
    public function store(Request $request)
    {
        Note::create(['body' => $request->input('body'), 'kind' => 'plain']);
    }

    public function show()
    {
        $note = Note::first();
        echo "<p>$note->kind</p>";
        echo "<p>$note->body</p>"; // want xss
    }
}
