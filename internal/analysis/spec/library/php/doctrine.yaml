library: doctrine
language: php
types:
  'Doctrine\DBAL\Connection': ['Doctrine\DBAL\{Driver\Connection,DriverManager.getConnection}', 'Doctrine\ORM\EntityManager.getConnection']
  'Doctrine\ORM\EntityManager': ['Doctrine\ORM\EntityManagerInterface', 'Doctrine\{,Common\}Persistence\{ObjectManager,ManagerRegistry.getManager}', "*.{getEntityManager,$_em}"]
  'Doctrine\ORM\EntityRepository': ['Doctrine\Bundle\DoctrineBundle\Repository\ServiceEntityRepository', 'Doctrine\ORM\EntityManager.getRepository']
  'Doctrine\ORM\QueryBuilder':
    - 'Doctrine\DBAL\Query\QueryBuilder'
    - '{*,Doctrine\ORM\Entity{Manager,Repository},Doctrine\DBAL\Connection}.createQueryBuilder'
    - 'Doctrine\ORM\QueryBuilder.{select,addSelect,distinct,from,update,delete,insert,set*,where,{and,or}Where,having,{and,or}Having,{,inner,left,right}Join,join,{order,group}By,add{Order,Group}By}'
neutral:
  - 'Doctrine\DBAL\Connection.{insert,update,delete}'
  - 'Doctrine\ORM\{EntityRepository.*,EntityManager.{find,getReference,persist,remove},QueryBuilder.{set{Parameter*,MaxResults,FirstResult},create*Parameter}}'
sinks:
  - call:
      - 'Doctrine\DBAL\Connection.{query,exec,prepare,execute{Query,Statement,Update,CacheQuery},fetch*,iterate*}'
      - '{*,Doctrine\ORM\EntityManager}.create{,Native}Query'
      - "*.{execute{Query,Statement,Update},fetch{,All}{Associative,Numeric},fetchFirstColumn}"
    at: [arg0, kw:$sql, kw:$dql]
    rule: sql-injection
  - {call: 'Doctrine\ORM\QueryBuilder.{select,addSelect,from,where,{and,or}Where,having,{and,or}Having,{inner,left,right}Join,join,groupBy,addGroupBy,set,orderBy,addOrderBy}', at: args, rule: sql-injection}
sanitizers:
  - {call: ['Doctrine\DBAL\Connection.quote*', "*.literal"], from: arg0, clears: sql-injection}
