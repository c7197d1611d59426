<?php
class Items extends CI_Controller
{
    public function show()
    {
        $id = $this->input->get('id');
        $this->db->query("SELECT * FROM items WHERE id = $id"); // want sql-injection
        $this->db->query('SELECT * FROM items WHERE id = ' . $this->db->escape($id));
        $this->db->where('id', $id);
    }
}

class SiteController extends yii\web\Controller
{
    public function actionView($name)
    {
        readfile("/srv/$name"); // want path-traversal
        system(Yii::$app->request->post('job')); // want command-injection
    }
}
