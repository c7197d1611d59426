class BlocksController < ActionController::Base
  def yielding
    with_name { |name| system "id #{name}" } # want command-injection
    with_fixed { |name| system "id #{name}" }
    forwarding { |name| system "id #{name}" } # want command-injection
    run = ->(line) { system line } # want command-injection
    run.call(params[:line])
  end

  def collections
    params[:names].each { |name| system "id #{name}" } # want command-injection
    params[:names].each { system "id #{_1}" } # want command-injection
    params[:names].each_with_index { |_, i| system "id #{i}" }
    params[:options].each { |key, value| system "set #{key}" } # want command-injection
    system "kill #{params[:ids].map(&:to_i).join(" ")}"
    system "kill #{params[:ids].map(&:strip).join(" ")}" # want command-injection
    first, second = "fixed", params[:second]
    system first
    system second # want command-injection
  end

  def building
    line = +"ls"
    line << " -l " << params[:folder] if params[:folder].present?
    system line # want command-injection
    parts = ["ls"]
    parts << params[:folder]
    system parts.join(" ") # want command-injection
    system "ls %s" % params[:folder] # want command-injection
    system format("ls %d", params[:count])
  end

  def results
    system chosen(params[:kind])
    system rescued # want command-injection
    case JSON.parse(request.raw_post)
    in { command: String => line } then system line # want command-injection
    in { other: } then system other # want command-injection
    end
  end

  def leaving
    params[:names].each { |name| return unless name.match?(/\A\w+\z/) }
    system "id #{params[:names].join(" ")}"
    system first_long(params[:words]) # want command-injection
  end

  private

  def first_long(words)
    words.each { |word| return word if word.size > 3 }
    "true"
  end

  def with_name
    yield params[:name] if block_given?
  end

  def with_fixed = yield("root")

  def forwarding(&block)
    with_name(&block)
  end

  def chosen(kind)
    case kind
    when "ls", "pwd" then kind
    else "true"
    end
  end

  def rescued
    params.fetch(:command)
  rescue KeyError
    "true"
  end
end
