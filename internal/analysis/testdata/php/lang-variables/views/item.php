<h1><?= $title /* want xss */ ?></h1>
<p><?= $price ?></p>
