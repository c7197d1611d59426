class ExportsController < ActionController::Base
  def create
    Billing::Export.call(params[:name])
    Billing::Export.new("fixed").quiet
    job = Billing::Job.new
    job.target = params[:target]
    job.label = "nightly"
    job.start
    Billing::Archive.new(params[:name]).run(verbose: true, into: params[:into])
    Billing::Shell.run_with params[:a], { flags: params[:flags] }
    Billing::Shell.run_with "x", flags: "-l", other: params[:other]
  end
end
