<?php
function notes_page(WP_REST_Request $request) {
    global $wpdb;
    echo '<p>' . wp_kses_post($_GET['a']) . '</p>';
    echo '<p title="' . wp_kses_post($_GET['b']) . '">'; // want xss
    echo wp_json_encode($_GET['c']);
    $wpdb->query("UPDATE notes SET tags = '" . wp_json_encode($_GET['d']) . "'"); // want sql-injection
    readfile('/icons/' . sanitize_mime_type($_GET['e'])); // want path-traversal
    $wpdb->query("SELECT * FROM notes WHERE title LIKE '" . addcslashes($_GET['f'], '%_') . "'"); // want sql-injection
    $wpdb->query("SELECT * FROM notes WHERE title = '" . addcslashes($_GET['g'], "'\\") . "'");
    $wpdb->query('SELECT * FROM ' . $request->get_headers()['x_table'][0]); // want sql-injection
}
