<?php

namespace App;

use Symfony\Bundle\FrameworkBundle\Controller\AbstractController;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\Routing\Attribute\Route;

class GreetController extends AbstractController
{
    #[Route('/greet')]
    public function greet(Request $request)
    {
        return $this->render('greet.html.twig', ['name' => $request->query->get('name')]);
    }
}
