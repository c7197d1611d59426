class ConvertJob < ApplicationJob
  def perform(name, size)
    system("resize #{size}")
    system("convert #{name}") # want command-injection
  end
end

class PackWorker
  include Sidekiq::Job

  def perform(folder)
    `zip -r out.zip #{folder}` # want command-injection
  end
end

class LateWorker
  include Sidekiq::Worker

  def perform(url)
    HTTParty.get(url) # want ssrf
  end
end
