<?php $q = htmlspecialchars($_GET['q']); ?>
<p><?= $q ?></p>
<input value="<?= $q ?>">
<input value=<?= $q /* want xss */ ?>>
<a href="<?= $q /* want xss */ ?>">back</a>
<a href="/search?q=<?= $q ?>">again</a>
<form action="<?= htmlspecialchars($_SERVER['PHP_SELF']) ?>">
<form action="<?= $_SERVER['PHP_SELF'] /* want xss */ ?>">
<script>
  // it's a script
  var page = <?= $q /* want xss */ ?>;
  var text = "<?= $q ?>";
</script>
<?php if ($q): ?>
  <b><?= $q ?></b>
<?php elseif ($other): ?>
  <b><?= $_GET['other'] /* want xss */ ?></b>
<?php else: ?>
  <?php foreach ($_GET as $key => $value): ?>
    <i><?= $key /* want xss */ ?></i>
  <?php endforeach ?>
<?php endif ?>
<?php
if ($wantsText) {
    header('Content-Type: text/plain');
    echo $_GET['q'];
}
