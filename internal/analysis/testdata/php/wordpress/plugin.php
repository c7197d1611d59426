<?php
defined('ABSPATH') or die;

add_action('wp_ajax_nopriv_shop_find', 'shop_find');
function shop_find() // route ANY wp_ajax_nopriv_shop_find
{
    global $wpdb;
    $term = sanitize_text_field(wp_unslash($_POST['term']));
    $wpdb->get_results("SELECT * FROM {$wpdb->prefix}items WHERE name = '$term'"); // want sql-injection
    $wpdb->get_results($wpdb->prepare("SELECT * FROM {$wpdb->prefix}items WHERE name = %s", $term));
    $wpdb->query("DELETE FROM items WHERE name = '" . esc_sql($term) . "' OR id = " . absint($_POST['id']));
    echo "<p>$term</p>";
    echo '<input value="' . $term . '">'; // want xss
    echo '<input value="' . esc_attr($term) . '">';
    wp_safe_redirect($_GET['next']);
    wp_redirect(add_query_arg('q', $term, admin_url('admin.php')));
    wp_redirect($_GET['next']); // want open-redirect
}

class Shop_Api
{
    public function __construct()
    {
        add_shortcode('price', [$this, 'price']);
        add_action('rest_api_init', function () {
            register_rest_route('shop/v1', '/import', ['methods' => 'POST', 'callback' => [$this, 'import'], 'permission_callback' => 'is_user_logged_in']);
        });
    }

    public function import($request) // route POST /import 'is_user_logged_in'
    {
        wp_remote_get($request['url']); // want ssrf
        wp_remote_get($request->get_param('url')); // want ssrf
    }

    public function price($attributes)
    {
        $attributes = shortcode_atts(['class' => ''], $attributes);
        return '<b class="' . $attributes['class'] . '">'; // want xss
    }
}
