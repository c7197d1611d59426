<?php

class Shop_Orders
{
    private $db;

    public function __construct()
    {
        global $wpdb;
        $this->db = $wpdb;
        add_action('wp_ajax_nopriv_orders', [$this, 'orders']);
        add_action('rest_api_init', function () {
            register_rest_route('shop/v1', '/orders', ['methods' => 'GET', 'callback' => [$this, 'rest']]);
        });
    }

    public function orders()
    {
        $order = sanitize_text_field(wp_unslash($_POST['order']));
        $this->db->get_results($this->db->prepare("select * from orders where id = %d order by $order", 1)); // want sql-injection
        $this->db->query('delete from orders where id = ' . esc_sql($_POST['id'])); // want sql-injection
        $this->db->query($this->db->prepare('delete from orders where id = %d', $_POST['id']));
        $this->db->query('delete from orders where id in (' . implode(',', array_map('absint', $_POST['ids'])) . ')');
        echo '<input value="' . sanitize_text_field($_GET['q']) . '">'; // want xss
        download_url($_POST['url']);
        (new WP_Http())->request($_POST['url']); // want ssrf
        wp_safe_redirect($_GET['next']);
        update_option('shop_title', $_POST['title']);
        update_option('shop_count', absint($_POST['count']));
    }

    public function title()
    {
        echo '<h1>' . get_option('shop_title') . '</h1>'; // want xss
        echo '<h1>' . get_option('shop_count') . get_option('blogname') . '</h1>';
    }

    public function rest($request)
    {
        return $this->db->get_results('select * from orders where id = ' . $request->get_param('id')); // want sql-injection
    }
}
