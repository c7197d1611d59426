class LogsChannel < ApplicationCable::Channel
  def tail(data)
    transmit File.read("log/#{data['name']}") # want path-traversal
  end

  private

  def rotate(name)
    File.delete(name)
  end
end
