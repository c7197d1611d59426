<?php
namespace App\Controller;

use App\Entity\Page;
use Symfony\Bundle\FrameworkBundle\Controller\AbstractController;
use Symfony\Component\HttpFoundation\{Request, Response};
use Symfony\Component\Routing\Attribute\Route;

#[Route('/pages')]
class PageController extends AbstractController
{
    #[Route('/{slug}/{number}', methods: ['GET'])]
    #[IsGranted('ROLE_USER')]
    public function show(string $slug, int $number, Page $page) // route GET /pages/{slug}/{number} IsGranted
    {
        new Response("<p>$number {$page->title}</p>");
        return new Response("<h1>$slug</h1>"); // want xss
    }

    /**
     * @Route("/leave", name="leave", methods={"GET", "POST"})
     */
    public function leave(Request $request) // route GET,POST /pages/leave
    {
        unlink('/tmp/' . $request->query->getInt('id'));
        unlink('/tmp/' . $request->request->get('file')); // want path-traversal
        $this->redirectToRoute('home', ['q' => $request->get('q')]);
        return $this->redirect($request->get('next')); // want open-redirect
    }
}
