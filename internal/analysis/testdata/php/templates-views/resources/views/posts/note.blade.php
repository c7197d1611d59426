{!! $note !!} {{-- want xss --}}
