import xml.dom.minidom, xml.sax
from lxml import etree
from flask import request


def find():
    tree = etree.parse("staff.xml")
    tree.xpath("//person[@id='" + request.args["id"] + "']")  # want xpath-injection
    tree.xpath("//person[@id=$id]", id=request.args["id"])


def parse():
    etree.fromstring(request.data, etree.XMLParser(resolve_entities=True))  # want xxe
    etree.fromstring(request.data, parser=etree.XMLParser(resolve_entities=False))
    parser = xml.sax.make_parser()
    xml.dom.minidom.parseString(request.data, parser)
    parser.setFeature(xml.sax.handler.feature_external_ges, True)
    xml.dom.minidom.parseString(request.data, parser)  # want xxe
