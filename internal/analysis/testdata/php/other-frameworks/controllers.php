<?php

namespace Shop;

function twig(\Twig\Environment $twig, \Smarty $smarty, \Dompdf\Dompdf $pdf)
{
    $twig->createTemplate('Hello ' . $_GET['name'])->render(); // want template-injection
    $twig->createTemplate('Hello {{ name }}')->render(['name' => $_GET['name']]);
    $smarty->fetch('string:' . $_GET['name']); // want template-injection
    $smarty->display('pages/' . $_GET['page'] . '.tpl'); // want path-traversal
    \PhpOffice\PhpSpreadsheet\IOFactory::load('/srv/' . $_GET['file']); // want path-traversal
}

class Cake extends \Cake\Controller\Controller
{
    public function view()
    {
        unlink('/srv/' . $this->request->getQuery('file')); // want path-traversal
        unlink('/srv/' . $this->getRequest()->getData('file')); // want path-traversal
    }
}

class Item extends \yii\db\ActiveRecord {}

class Site extends \yii\web\Controller
{
    public function actionList($name)
    {
        (new \yii\db\Query())->from('item')->where("name = '$name'")->all(); // want sql-injection
        (new \yii\db\Query())->from('item')->where(['name' => $name])->all();
        Item::find()->andWhere("name = '$name'")->all(); // want sql-injection
        \Yii::$app->response->sendFile('/srv/' . $name); // want path-traversal
        return $this->redirect($name); // want open-redirect
    }
}

class Igniter extends \CodeIgniter\Controller
{
    public function show()
    {
        $name = $this->request->getGet('name');
        db_connect()->table('item')->where("name = '$name'")->get(); // want sql-injection
        db_connect()->table('item')->where('name', $name)->get();
        return $this->response->download('/srv/' . $this->request->getGet('file'), null); // want path-traversal
    }
}

class Laminas extends \Laminas\Mvc\Controller\AbstractActionController
{
    public function showAction()
    {
        readfile('/srv/' . $this->params()->fromQuery('file')); // want path-traversal
    }
}
