<?php

namespace Shop;

use Drupal\Core\Controller\ControllerBase;
use Drupal\Core\Render\Markup;
use Drupal\Core\Routing\TrustedRedirectResponse;
use Joomla\CMS\Factory;
use Symfony\Component\HttpFoundation\Request;
use TYPO3\CMS\Core\Utility\GeneralUtility;

class Pages extends ControllerBase
{
    public function show(Request $request)
    {
        $name = \Drupal::request()->query->get('name');
        \Drupal::database()->select('node', 'n')->fields('n')->where("title = '$name'"); // want sql-injection
        \Drupal::database()->select('node', 'n')->condition('title', $name);
        Markup::create("<b>$name</b>"); // want xss
        Markup::create(\Drupal\Component\Utility\Html::escape($name));
        return new TrustedRedirectResponse($name); // want open-redirect
    }

}

function joomla()
{
    $input = Factory::getApplication()->input;
    $query = Factory::getDbo()->getQuery(true);
    $query->select('*')->where('id = ' . $input->getInt('id'));
    $query->where('id = ' . $input->get('id'));
    $query->where('name = ' . $input->getString('name')); // want sql-injection
    $query->where('name = ' . Factory::getDbo()->quote($input->getString('name')));
    echo $input->get('html', '', 'raw'); // want xss
}

function others(\Magento\Framework\App\RequestInterface $request)
{
    unlink('/srv/' . $request->getParam('file')); // want path-traversal
    unlink('/srv/' . GeneralUtility::_GP('file')); // want path-traversal
    unlink('/srv/' . \Tools::getValue('file')); // want path-traversal
    \Db::getInstance()->getRow("select * from item where name = '" . pSQL(\Tools::getValue('name')) . "'");
    \think\facade\Db::query('select * from item where id = ' . \think\facade\Request::param('id')); // want sql-injection
}
