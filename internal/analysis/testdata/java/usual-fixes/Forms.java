package shop;

import org.mapstruct.Mapper;

class Form {
    private String name;
    public String getName() { return name; }
}

class Entity {
    private String name;
    public String getName() { return name; }
}

@Mapper
interface Forms { Entity toEntity(Form form); }
