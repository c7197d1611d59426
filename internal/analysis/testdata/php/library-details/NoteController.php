<?php
use Illuminate\Http\Request;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\File;
use Illuminate\Support\Facades\Storage;

class NoteController {
    public function store(Request $request) {
        $upload = $request->file('scan');
        $upload->storeAs('scans', $upload->getClientOriginalName());
        $upload->storeAs('scans', $request->input('a')); // want path-traversal
        Storage::putFileAs('scans', $upload, $request->input('b')); // want path-traversal
        File::sharedGet('/icons/' . $upload->getClientMimeType()); // want path-traversal
        DB::table('notes')->selectSub('select count(*) from ' . $request->input('c'), 'total'); // want sql-injection
        DB::select('select * from ' . $request->segments()[1]); // want sql-injection
    }
}
