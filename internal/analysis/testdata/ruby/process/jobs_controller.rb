class JobsController < ActionController::Base
  def create
    name = params[:name]
    system "convert #{name} out.png" # want command-injection
    `ls #{name}` # want command-injection
    %x(ls #{Shellwords.escape(name)})
    system "ls #{name.shellescape}"
    system "git", "clone", name # want argument-injection
    system "git", "clone", "--", name
    system "sh", "-c", "echo #{name}" # want command-injection
    IO.popen(["ls", "--", name])
    IO.popen("cat " + name) { |io| io.read } # want command-injection
    Open3.capture2e("du #{name}", chdir: "/srv") # want command-injection
    command = ["git", "log", "--", name]
    system(*command)
    system({ "NAME" => name }, "make", "all")
    system({ "LANG" => "C" }, "ls #{name}") # want command-injection
    open(name) # want command-injection
  end
end
