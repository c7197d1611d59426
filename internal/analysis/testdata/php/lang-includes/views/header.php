<h1><?= $greeting /* want xss */ ?></h1>
<p><?= $count ?></p>
