module Billing
  module Shell
    def self.run_with(name, options = {})
      system "ls #{options[:flags]}" # want command-injection
    end
  end

  module Logging
    def note(text)
      system "logger #{text}" # want command-injection
    end
  end

  class Export
    include Logging
    attr_reader :name

    class << self
      def call(*args) = new(*args).call
    end

    def initialize(name)
      @name = name
    end

    def call
      note name
      compress
    end

    def quiet
      system "rm #{name}"
    end
  end

  class Job
    attr_accessor :target, :label

    def start
      system "start #{label}"
      system "start #{@target}" # want command-injection
    end
  end
end
