<?php

function fixes(PDO $db, mysqli $link, \Illuminate\Http\Request $request)
{
    $way = match ($_GET['way']) { 'desc' => 'DESC', default => 'ASC' };
    $db->query("select * from item order by id $way");
    $ids = array_filter($_GET['ids'], 'is_numeric');
    $db->query('select * from item where id in (' . implode(',', $ids) . ')');
    $db->query('select * from item where id in (' . implode(',', array_map([$db, 'quote'], $_GET['ids'])) . ')');
    $db->query('select * from item where id in (' . str_repeat('?,', count($_GET['ids']) - 1) . '?)');
    $db->query(sprintf('select * from item where id = %d', $_GET['id']));
    $db->query('select * from item where id = ' . max(1, (int) $_GET['id']));
    foreach ($_POST as $column => $value) {
        $db->prepare("update item set $column = ?"); // want sql-injection
    }
    $link->stmt_init()->prepare(getenv('SELECT') . $_GET['id']); // want sql-injection
    $db->query('select * from item order by ' . Column::tryFrom($_GET['c'])->value);
    $name = $_GET['name'];
    if (strpbrk($name, '/\\') === false) {
        unlink("/srv/$name");
    }
    $request->validate(['sort' => 'required|in:name,price', 'id' => ['required', 'integer'], 'q' => 'string|max:80']);
    $db->query('select * from item order by ' . $request->input('sort'));
    $db->query('select * from item where id = ' . $request->id);
    $db->query("select * from item where name = '{$request->q}'"); // want sql-injection
    $data = $request->validate(['page' => 'integer', 'city' => 'required']);
    $db->query("select * from item offset {$data['page']}");
    $db->query("select * from item where city = '{$data['city']}'"); // want sql-injection
}

enum Column: string { case Name = 'name'; }

function dangers()
{
    preg_replace('/(.*)/e', $_GET['b'], 'x'); // want code-injection
    usort($list, $_GET['c']); // want code-injection
    $doc = new DOMDocument();
    $doc->load('/srv/' . $_GET['d']); // want path-traversal
    simplexml_load_file('/srv/' . $_GET['d']); // want path-traversal
    imagepng($image, '/srv/' . $_GET['d']); // want path-traversal
    $stream = fopen($_GET['f'], 'r'); // want path-traversal
    error_log('x', 3, '/srv/' . $_GET['g']); // want path-traversal
    (new PHPMailer\PHPMailer\PHPMailer())->addAttachment($_GET['i']); // want path-traversal
}

function checked_upload()
{
    $extension = strtolower(pathinfo($_FILES['a']['name'], PATHINFO_EXTENSION));
    if (in_array($extension, ['png', 'jpg'])) {
        move_uploaded_file($_FILES['a']['tmp_name'], 'uploads/' . $_FILES['a']['name']);
    }
}
