class FeedsController < ActionController::Base
  def create
    doc = Nokogiri::XML(request.raw_post)
    Nokogiri::XML(request.raw_post, nil, nil, Nokogiri::XML::ParseOptions::NOENT) # want xxe
    doc.xpath("//user[@name='#{params[:name]}']") # want xpath-injection
    doc.xpath("//user[@name=$name]", nil, name: params[:name])
    ldap = Net::LDAP.new
    ldap.search(filter: "(uid=#{params[:name]})") # want ldap-injection
    ldap.search(filter: Net::LDAP::Filter.equals("uid", params[:name]))
  end
end
