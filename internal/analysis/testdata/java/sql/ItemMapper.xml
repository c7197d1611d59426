<?xml version="1.0" encoding="UTF-8"?>
<mapper namespace="shop.ItemMapper">
  <sql id="order">
    order by ${sort} <!-- want sql-injection -->
  </sql>
  <select id="list">
    select * from ${table} where name = #{name}
    <include refid="order"/>
  </select>
</mapper>
