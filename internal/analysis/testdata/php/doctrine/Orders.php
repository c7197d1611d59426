<?php
namespace App;

use Doctrine\DBAL\Connection;
use Doctrine\ORM\EntityManagerInterface;

class Orders
{
    /** @var Connection */
    private $db;

    public function __construct(private EntityManagerInterface $em) {}

    public function search()
    {
        $state = $_GET['state'];
        $this->db->fetchOne("SELECT 1 FROM orders WHERE state = '$state'"); // want sql-injection
        $this->db->fetchOne('SELECT 1 FROM orders WHERE state = ?', [$state]);
        $this->em->createQuery("SELECT o FROM Order o WHERE o.state = '$state'"); // want sql-injection
        $builder = $this->em->createQueryBuilder()->select('o')->where('o.state = :s')->setParameter('s', $state);
        $builder->orderBy('o.' . $_GET['sort']); // want sql-injection
    }
}
