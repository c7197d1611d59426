class Billing::Export
  def compress
    system "gzip #{name}" # want command-injection
  end
end

module Billing
  class Archive < Export
    def initialize(name, level = 1)
      super(name)
    end

    def run(into:, verbose: false)
      system "tar #{verbose}"
      system "tar #{name}" # want command-injection
      system "mv a #{into}" # want command-injection
    end
  end
end
