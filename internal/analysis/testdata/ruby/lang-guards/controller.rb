class GuardsController < ActionController::Base
  NAME = /\A[a-z0-9_]+\z/
  TOOLS = { "zip" => "gzip", "list" => "ls" }.freeze

  def line_anchors
    return unless params[:name] =~ /^\w+$/
    system "id #{params[:name]}" # want command-injection
  end

  def text_anchors
    return unless params[:name].match?(/\A\h+\z/)
    system "id #{params[:name]}"
  end

  def named_pattern
    name = params[:name]
    raise "bad name" if name.blank? || name !~ NAME
    system "id #{name}"
  end

  def helper
    system "id #{params[:name]}" if valid?(params[:name])
    system "id #{params[:other]}" if valid?(params[:name]) # want command-injection
  end

  def groups
    system "kill #{$1}" if params[:job] =~ /job-(\d+)/
    system "kill #{$1}" if params[:job] =~ /job-(.+)/ # want command-injection
    system "kill #{params[:job][/\d+/]}"
  end

  def tables
    system TOOLS.fetch(params[:tool], "true")
    system TOOLS[params[:tool]]
    system params[:tool] if params[:tool].in?(%w[ls pwd])
    system params[:tool].presence_in(%w[ls pwd]) || "true"
  end

  def cleaning
    name = params[:name].dup
    name.gsub!(/[^a-z]/, "")
    system "id #{name}"
    system "kill #{params[:job].delete("^0-9")}"
    system "kill #{params[:job].delete("-")}" # want command-injection
  end

  private

  def valid?(name)
    NAME.match?(name)
  end
end
