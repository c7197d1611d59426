class Exporter
  def self.call(...) = new(...).call

  def initialize(name:)
    @name = name
  end

  def call
    system("export #{@name}") # want command-injection
  end
end

class Feed
  include HTTParty

  def read(url) = self.class.get(url) # want ssrf
end

class Lookup
  include ActiveModel::Model
  attr_accessor :host

  def run = `dig #{host}` # want command-injection
end

class UsualController < ApplicationController
  def create
    Exporter.call(name: params[:name])
    Feed.new.read(params[:url])
    Lookup.new(params.require(:lookup).permit(:host)).run
    MiniMagick::Image.open(params[:picture_url]) # want ssrf/low
    Faraday.new.get(params[:url]) # want ssrf
    Faraday.new(url: "https://api.example.com").get("/users/#{params[:id]}")
    HTTPClient.new.get_content(params[:url]) # want ssrf
    SsrfFilter.get(params[:url])
    PDFKit.new(params[:html]).to_pdf # want ssrf
    Redis.new.eval("return #{params[:key]}") # want code-injection
    Nokogiri::XML(request.body.read) { |config| config.noent } # want xxe
    Nokogiri::XML(request.body.read) { |config| config.strict.nonet }
    Terrapin::CommandLine.new("convert", params[:options]).run # want command-injection
    Terrapin::CommandLine.new("convert", ":in").run(in: params[:name])
    Dir["exports/#{params[:folder]}/*"] # want path-traversal
    Sequel.sqlite[:users].where(Sequel.lit("name = '#{params[:name]}'")) # want sql-injection
    DB["select * from users where name = '#{params[:name]}'"] # want sql-injection
    DB["select * from users where name = ?", params[:name]]
    ActiveRecord::Base.with_connection { |db| db.execute("call x(#{params[:id]})") } # want sql-injection
    answer = OpenAI::Client.new.chat(parameters: { messages: [{ content: params[:question] }] })
    eval(answer.dig("choices", 0, "message", "content")) # want code-injection
    Git.clone(params[:url], "work") # want ssrf
  end
end
