<#
.SYNOPSIS
Installs a release of Sluice on Windows, once its checksum is right.
.EXAMPLE
.\install.ps1 -Version v1.0.0
#>
[CmdletBinding()]
param(
    [ValidateNotNullOrEmpty()][string]$Version = 'latest',
    [ValidateNotNullOrEmpty()][string]$Dir = (Join-Path $env:LOCALAPPDATA 'Programs\sluice'),
    [ValidateNotNullOrEmpty()][uri]$From = 'https://github.com/sluice/sluice/releases'
)

# The block keeps these preferences out of a shell that pipes the script to Invoke-Expression.
& {
    $ErrorActionPreference = 'Stop'
    $ProgressPreference = 'SilentlyContinue' # the progress bar slows Windows PowerShell's downloads tenfold

    # The checksums come from the same place as the archive, so the connection must be a safe one.
    if (-not $From.IsAbsoluteUri -or ($From.Scheme -ne 'https' -and -not ($From.Scheme -eq 'http' -and $From.IsLoopback))) {
        throw '-From must be an https address'
    }
    $release = if ($Version -eq 'latest') { 'latest/download' } else { "download/v$($Version.TrimStart('v'))" }
    $address = "$($From.AbsoluteUri.TrimEnd('/'))/$release"
    $archive = 'sluice-windows-amd64.zip' # Windows on Arm runs it too

    $folder = [IO.Directory]::CreateDirectory($ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($Dir)).FullName
    $work = [IO.Directory]::CreateDirectory((Join-Path ([IO.Path]::GetTempPath()) "sluice-$([guid]::NewGuid())")).FullName
    try {
        foreach ($name in 'SHA256SUMS', $archive) {
            try {
                Invoke-WebRequest -UseBasicParsing -Uri "$address/$name" -OutFile (Join-Path $work $name)
            } catch {
                throw "cannot download $address/$name ($($_.Exception.Message)); check the version, or build from source"
            }
        }
        $zip = Join-Path $work $archive
        $actual = (Get-FileHash -Algorithm SHA256 -LiteralPath $zip).Hash
        if (@(Get-Content -LiteralPath (Join-Path $work 'SHA256SUMS')) -notcontains "$actual  $archive") {
            throw "$archive does not match its checksum in SHA256SUMS, so nothing was installed; try again, and report it if it lasts"
        }
        Expand-Archive -LiteralPath $zip -DestinationPath $work

        # Windows lets a running program be renamed, but not replaced or removed.
        $program = Join-Path $folder 'sluice.exe'
        $draft = "$program.$([guid]::NewGuid())"
        [IO.File]::Copy((Join-Path $work 'sluice.exe'), "$draft.new")
        if ([IO.File]::Exists($program)) { [IO.File]::Move($program, "$draft.old") }
        [IO.File]::Move("$draft.new", $program)
        Get-ChildItem -LiteralPath $folder -Filter 'sluice.exe.*.old' | Remove-Item -ErrorAction SilentlyContinue
    } finally {
        Remove-Item -LiteralPath $work -Recurse -Force
    }

    "Installed $program"
    if ($env:PATH.Split([IO.Path]::PathSeparator) -notcontains $folder) {
        'That folder is not on your PATH. Add it under "Edit environment variables for your account".'
    }
}
