<?php
use Mcp\Capability\Attribute\McpTool;

$app = Slim\Factory\AppFactory::create();
$app->get('/hello/{name}', function ($request, $response, $args) { // route GET /hello/{name}
    $response->getBody()->write("Hello {$args['name']}"); // want xss
    return $response->withHeader('Location', $request->getQueryParams()['next']); // want open-redirect
});

class Tools
{
    #[McpTool(name: 'log')]
    public function log(string $branch, int $count) // route TOOL log
    {
        exec("git log -n $count");
        exec("git log $branch"); // want command-injection
    }
}
