package shop;

import java.io.StringReader;
import javax.servlet.http.HttpServletRequest;
import javax.xml.parsers.*;
import javax.xml.stream.XMLInputFactory;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.InputSource;

class Imports {
    void open(HttpServletRequest request) throws Exception {
        DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(request.getInputStream()); // want xxe
        XMLInputFactory.newInstance().createXMLStreamReader(request.getReader()); // want xxe
        XPathFactory.newInstance().newXPath().compile("//user[@id='" + request.getParameter("id") + "']"); // want xpath-injection
    }

    void closed(HttpServletRequest request) throws Exception {
        builder().parse(new InputSource(new StringReader(request.getParameter("xml"))));
        XMLInputFactory stream = XMLInputFactory.newInstance();
        stream.setProperty(XMLInputFactory.SUPPORT_DTD, Boolean.FALSE);
        stream.createXMLStreamReader(request.getReader());
    }

    void madeElsewhere(HttpServletRequest request, DocumentBuilder builder) throws Exception {
        builder.parse(request.getInputStream()); // want xxe/low
    }

    private static DocumentBuilder builder() throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        return factory.newDocumentBuilder();
    }
}
