Tool = Struct.new(:line, :kind) do
  def run = system("run #{line}") # want command-injection
  def describe = system("man #{kind}")
end

class Service
  def self.call(...) = new(...).call
end

class Greeting < Service
  def initialize(name) = @name = name
  def call = system("echo #{@name}") # want command-injection
end

class Lookup
  delegate :term, :locale, to: :@form
  alias_method :call, :perform

  def initialize(form)
    @form = form
  end

  def perform
    system "grep #{term}" # want command-injection
    system "locale #{locale}"
  end
end

class Form
  include ActiveModel::Model
  attr_accessor :term, :locale
end

class CleanJob < ActiveJob::Base
  def perform(folder)
    FileUtils.rm_rf(folder) # want path-traversal
  end
end

class GeneratedController < ActionController::Base
  def create
    tool = Tool.new(params[:line], "ls")
    tool.run
    tool.describe
    Greeting.call(params[:name])
    Lookup.new(Form.new(term: params[:term], locale: "en")).call
    CleanJob.perform_later(params[:folder])
  end
end
