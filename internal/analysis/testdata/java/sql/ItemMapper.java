package shop;

import java.util.List;
import org.apache.ibatis.annotations.*;

interface ItemMapper {
    @Select("select * from items where name = #{name} order by ${sort}")
    List<String> byName(@Param("name") String name, @Param("sort") String sort);

    @Select("select * from items order by ${sort}") // want sql-injection
    List<String> sorted(String sort);

    List<String> list(@Param("name") String name, @Param("table") String table, @Param("sort") String column);
}
