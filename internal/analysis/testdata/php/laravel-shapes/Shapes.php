<?php

namespace App\Http\Controllers;

use App\Http\Requests\SearchRequest;
use App\Jobs\Convert;
use App\Models\Item;
use Illuminate\Http\Request;
use Illuminate\Routing\Controller;
use Illuminate\Support\Facades\{Blade, DB, Http, Process, Session, Storage};
use Illuminate\Support\Str;
use Livewire\Component;

class Shapes extends Controller
{
    public function properties(Request $request, SearchRequest $search)
    {
        DB::select("select * from item where name = '$request->name'"); // want sql-injection
        DB::select('select * from item where name = ' . $request['name']); // want sql-injection
        DB::select('select * from item where name = ' . request()->name); // want sql-injection
        DB::select('select * from item where name = ' . $search->name); // want sql-injection
        DB::select('select * from item where name = ' . $request->query->get('name')); // want sql-injection
        DB::select('select * from item where name = ' . $request->cookie('name')); // want sql-injection
        DB::select('select * from item where owner = ' . $request->user()->id);
        DB::select('select * from item where owner = ' . $request->attributes->get('owner'));
        DB::select('select * from item where owner = ' . $request->server->get('SERVER_PORT'));
        DB::select('select * from item where name = ' . $request->string('name')->trim()); // want sql-injection
        DB::select('select * from item where id = ' . $request->string('id')->toInteger());
        file_put_contents('/srv/' . $request->photo->hashName(), '');
        file_get_contents($request->photo->path());
        file_get_contents($request->file('photo')->path());
    }

    public function sorted(SearchRequest $request)
    {
        Item::orderByRaw($request->sort)->get();
        Item::orderByRaw($request->input('sort'))->get();
        Item::orderByRaw($request->validated()['sort'])->get();
        Item::orderByRaw($request->input('then'))->get(); // want sql-injection
    }

    public function unchecked(Request $request)
    {
        Item::orderByRaw($request->input('sort'))->get(); // want sql-injection
    }

    public function remember(Request $request)
    {
        session(['sort' => $request->input('sort')]);
        $request->session()->put('city', $request->input('city'));
        Session::put('shop', $request->input('shop'));
        session()->put('page', (int) $request->input('page'));
    }

    public function recall(Request $request)
    {
        Item::orderByRaw(session('sort'))->get(); // want sql-injection
        Item::whereRaw("city = '" . Session::get('city') . "'")->get(); // want sql-injection
        Item::whereRaw("shop = '" . $request->session()->get('shop') . "'")->get(); // want sql-injection
        Item::whereRaw('page = ' . session('page'))->get();
    }

    public function builders(Request $request)
    {
        Item::query()->when($request->sort, fn ($query, $sort) => $query->orderByRaw($sort))->get(); // want sql-injection
        Item::where(function ($query) use ($request) {
            $query->whereRaw("name like '%{$request->q}%'"); // want sql-injection
        })->get();
        collect($request->input('ids'))->each(fn ($id) => DB::delete("delete from item where id = $id")); // want sql-injection
        DB::select('select * from item where id in (' . collect($request->ids)->map(fn ($id) => (int) $id)->implode(',') . ')');
        DB::select('select * from item where id in (' . collect($request->ids)->implode(',') . ')'); // want sql-injection
        DB::select('select * from item where id in (' . implode(',', array_map('intval', $request->ids)) . ')');
        DB::select('select * from item where id in (' . implode(',', array_fill(0, count($request->ids), '?')) . ')', $request->ids);
    }

    public function others(Request $request)
    {
        Blade::render($request->input('template')); // want template-injection
        Blade::render('Hello {{ $name }}', ['name' => $request->name]);
        Process::timeout(5)->run('ping ' . $request->host); // want command-injection
        Http::baseUrl($request->url)->get('/status'); // want ssrf
        Http::baseUrl('https://api.example.com')->get('/items', ['q' => $request->q]);
        $request->file('photo')->move(public_path('uploads'), $request->name);
        Convert::dispatch($request->input('file'));
        return redirect()->intended($request->next); // want open-redirect
    }
}

class Table extends Component
{
    public $sort = 'name';
    public int $page = 1;
    #[\Livewire\Attributes\Locked]
    public $owner;
    protected $table = 'item';

    public function remove($name)
    {
        unlink(storage_path($name)); // want path-traversal
    }

    public function mount($folder)
    {
        scandir($folder);
    }

    public function render()
    {
        DB::select("select * from $this->table where owner = $this->owner offset $this->page");
        return Item::orderByRaw($this->sort)->get(); // want sql-injection
    }
}
