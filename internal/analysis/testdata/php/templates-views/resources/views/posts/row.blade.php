{!! $label !!} {{-- want xss --}}
