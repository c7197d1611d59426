class HooksController < ActionController::Base
  HOSTS = ["api.example.com"].freeze

  def deliver
    Net::HTTP.get(URI(params[:url])) # want ssrf
    HTTParty.post params[:url], body: "ping" # want ssrf
    Faraday.get("https://api.example.com/items?q=#{params[:q]}")
    URI.parse(params[:url]).open # want ssrf
    http = Net::HTTP.new("api.example.com", 443)
    http.verify_mode = OpenSSL::SSL::VERIFY_NONE # want tls-verification-off
    http.get(params[:path])
    Faraday.new("https://api.example.com", ssl: { verify: false }) # want tls-verification-off
  end

  def checked
    uri = URI.parse(params[:url])
    return unless HOSTS.include?(uri.host)
    Net::HTTP.get(uri)
  end
end
